import { createInterface } from 'node:readline';

/**
 * Reads a workload, then answers each number of milliseconds with the nanoseconds that one input took during that time.
 * @param {Record<string, { prepare: (input: any) => any, run: (prepared: any) => unknown }>} kinds
 */
export async function takeTurns(kinds) {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const { work, inputs } = JSON.parse((await lines.next()).value);
  const { prepare, run } = kinds[work];
  const prepared = inputs.map(prepare);
  // Kept, so that the compiler cannot drop the work.
  const results = new Array(prepared.length);

  for await (const milliseconds of lines) {
    const start = performance.now();
    let rounds = 0;
    for (; performance.now() - start < Number(milliseconds); rounds++) {
      for (let at = 0; at < prepared.length; at++) results[at] = run(prepared[at]);
    }
    console.log(((performance.now() - start) * 1e6) / (rounds * results.length));
  }
}
