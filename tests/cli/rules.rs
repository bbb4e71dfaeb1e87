//! Rulesets and their template.
