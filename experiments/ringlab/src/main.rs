//! The binary that holds every experiment.

fn main() -> std::process::ExitCode {
    let experiments = vec![
        ringlab_josephus::experiment(),
        ringlab_shuffle::experiment(),
        ringlab_game::experiment(),
        ringlab_numbers::experiment(),
    ];
    ringlab_lab::run("ringlab", experiments)
}
