//! Who played the games that an answer rests on.

use innsight_core::text::counted;
use innsight_engine::bots::BotSpec;
use innsight_lab::report::Setting;
use innsight_lab::report::skill::Skill;

/// Says who sat at the table of `arm`, and how often its contender in that `place` won.
pub(super) fn in_words(arm: &Setting<'_>, place: usize) -> String {
    let bot = &arm.arm.bots[place];
    let rivals = arm.group.seats - 1;
    let opening = format!("Played by the bot `{}`", bot.kind);
    let seated = match arm.group.table {
        "solo" => return format!("{opening}, alone at the table."),
        "traders" => format!("{}, our stand-in for the other merchants", counted(rivals, "Trader")),
        _ => counted(rivals, "other Innkeeper"),
    };
    let wins = 100.0 * arm.found.bots[place].win.value;
    let is_alike = |field: &BotSpec| field.kind == bot.kind && Skill::of(field) == Skill::of(bot);
    match &arm.group.field {
        Some(field) if !is_alike(field) => {
            format!("{opening} against {seated}, played by `{}`. It won {wins:.0}%.", field.kind)
        }
        _ => format!("{opening} against {seated}, played equally well. It won {wins:.0}%."),
    }
}
