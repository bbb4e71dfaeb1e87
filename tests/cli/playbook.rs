//! The printable playbook.
