// A plain Node test runner for a folder of published cases, which `compare` times beside `crossroll run`.
// Usage: node runner.mjs MODULE CASES. The `yaml` package must be installed where MODULE is.
import { deepStrictEqual } from 'node:assert';
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { answer } from '../conformance/adapters/node/answer.mjs';

const [module, folder] = process.argv.slice(2);
const yaml = createRequire(resolve(module))('yaml');
const { formula } = await import(pathToFileURL(module).href);

for (const file of readdirSync(folder).filter((file) => file.endsWith('.yaml'))) {
  for (const testCase of yaml.parse(readFileSync(join(folder, file), 'utf8')).cases) {
    const actual = /** @type {Record<string, unknown>} */ (answer(formula, testCase));
    for (const key of ['error', 'tree', 'print', 'type', 'valueType', 'total']) {
      if (key in testCase) deepStrictEqual(actual[key], testCase[key], testCase.name);
    }
  }
}
