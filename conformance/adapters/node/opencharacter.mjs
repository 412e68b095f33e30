// Crossroll's adapter for @opencharacter/engine. Usage: node THIS_FILE [MODULE]
// MODULE is a package name or a path, and overrides the one below.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { checkContext, diceOf, evaluateContext, typeOf } from './context.mjs';
import { serve } from './serve.mjs';

const MODULE = '@opencharacter/engine';

// The engine throws for each error in a formula, and a stack trace that nobody reads is much of that cost.
Error.stackTraceLimit = 0;

const specifier = process.argv[2] ?? MODULE;
const loaded = await import(existsSync(specifier) ? pathToFileURL(specifier).href : specifier);
const engine = loaded.formula ?? loaded;

/**
 * @param {{ ok: boolean, value?: any, error?: any }} result
 * @param {(value: any) => object} next
 */
const andThen = (result, next) => (result.ok ? next(result.value) : { error: result.error.code });

serve({ name: '@opencharacter/engine', version: String(loaded.version ?? 'unversioned') }, (testCase) =>
  andThen(engine.parse(testCase.parse ?? testCase.check ?? testCase.evaluate ?? testCase.roll), (tree) => {
    if (testCase.parse !== undefined) return { tree, print: engine.print(tree) };
    if (testCase.check !== undefined) {
      return andThen(engine.check(tree, checkContext(engine, testCase)), (type) => {
        const fits = testCase.expect === undefined || engine.assignable(type, typeOf(engine, testCase.expect));
        return fits ? { type: engine.typeName(type) } : { error: 'type-mismatch' };
      });
    }
    return andThen(engine.evaluate(tree, evaluateContext(engine, testCase)), (value) => {
      if (testCase.evaluate !== undefined) return { value: engine.toData(value), valueType: value.kind };
      const dice = diceOf(value);
      if (!dice) return { error: 'type-mismatch' };
      return andThen(engine.roll(dice, engine.facesFrom(testCase.faces ?? [])), ({ total, terms }) => ({
        total,
        terms: terms.map((/** @type {{ faces: object[] }} */ { faces }) => ({ faces })),
      }));
    });
  }),
);
