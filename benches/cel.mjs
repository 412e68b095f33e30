// The side of @marcbachmann/cel-js in `compare`.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { takeTurns } from './turns.mjs';

const path = createRequire(resolve(process.argv[2], 'package.json')).resolve('@marcbachmann/cel-js');
const { Environment } = await import(pathToFileURL(path).href);

/** CEL's ints are BigInts. */
const read = (/** @type {string} */ json) => JSON.parse(json, (_, value) => (Number.isInteger(value) ? BigInt(value) : value));
const { variables } = read(readFileSync(new URL('cel.json', import.meta.url), 'utf8'));

// Its README recommends an environment with the types declared.
const environment = new Environment();
/** @type {Record<string, string>} */
const TYPES = { bigint: 'int', number: 'double', boolean: 'bool', string: 'string', object: 'map' };
for (const [name, value] of Object.entries(variables)) {
  environment.registerVariable(name, Array.isArray(value) ? `list<${TYPES[typeof value[0]]}>` : TYPES[typeof value]);
}

await takeTurns({
  parse: { prepare: (text) => text, run: (text) => environment.parse(text) },
  evaluate: {
    prepare([text, ours]) {
      const program = environment.parse(text);
      if (!isDeepStrictEqual(program(variables), read(JSON.stringify(ours)))) throw new Error(`${text} is not common to both`);
      return program;
    },
    run: (program) => program(variables),
  },
});
