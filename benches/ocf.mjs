// The reference engine's side of `compare`.
import { pathToFileURL } from 'node:url';
import { checkContext, diceOf, evaluateContext } from '../conformance/adapters/node/context.mjs';
import { takeTurns } from './turns.mjs';

const { formula } = await import(pathToFileURL(process.argv[2]).href);
const tree = (/** @type {string} */ text) => formula.parse(text).value;

await takeTurns({
  parse: { prepare: (text) => text, run: (text) => formula.parse(text) },
  // JavaScript joins strings lazily. Reading a character makes it finish the job, as any use of the text would.
  print: { prepare: tree, run: (tree) => formula.print(tree).charCodeAt(0) },
  check: {
    prepare: (input) => [tree(input.check), checkContext(formula, input)],
    run: ([tree, context]) => formula.check(tree, context),
  },
  evaluate: {
    prepare(input) {
      // Our fields hold values that are already converted, so the peer's do too.
      const context = evaluateContext(formula, input);
      const values = new Map(Object.keys(input.fields ?? {}).map((id) => [id, context.field(id)]));
      return [tree(input.evaluate), { ...context, field: (/** @type {string} */ id) => values.get(id) }];
    },
    run: ([tree, context]) => formula.evaluate(tree, context),
  },
  roll: {
    prepare: (input) => [diceOf(formula.evaluate(tree(input.roll), evaluateContext(formula, input)).value), input.faces],
    run: ([dice, faces]) => formula.roll(dice, formula.facesFrom(faces)),
  },
  round: { prepare: (number) => number, run: (number) => formula.roundDecimal(number) },
});
