use std::process::ExitCode;

/// Cases and answers are many small allocations, made on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    crossroll::cli::main()
}
