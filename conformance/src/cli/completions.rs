use super::Cli;
use super::options::print;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes Crossroll's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll completions bash > ~/.local/share/bash-completion/completions/crossroll")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Result<u8> {
        // The generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "crossroll", &mut script);
        print(|out| out.write_all(&script))?;
        Ok(0)
    }
}
