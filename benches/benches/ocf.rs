//! Times the OCF engine on the embedded suite, or on the cases under `CROSSROLL_CASES`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::path::PathBuf;

fn ocf(criterion: &mut Criterion) {
    let paths: Vec<_> = std::env::var_os("CROSSROLL_CASES").map(PathBuf::from).into_iter().collect();
    let mut group = criterion.benchmark_group("ocf");
    for workload in crossroll_benches::ocf::case_workloads(&paths).expect("the cases can be read") {
        group.throughput(Throughput::Elements(workload.len as u64));
        group.bench_function(&workload.name, |bencher| bencher.iter(&workload.run));
    }
}

criterion_group!(benches, ocf);
criterion_main!(benches);
