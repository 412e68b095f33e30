// A Crossroll adapter for your engine. Fill in `operations`, then run:
//   crossroll run --engine 'node THIS_FILE'
import { serve } from './serve.mjs';

/**
 * Only the operations that are here are declared, so you can add them one at a time.
 *
 * Each gets the formula's text and the whole case, whose context is in the published case format. When the formula
 * has an error, return its code, as in `{ error: 'type-mismatch' }`. Whatever is thrown counts as a crash.
 * @type {Record<string, (text: string, testCase: Record<string, any>) => object>}
 */
const operations = {
  // parse(text) {
  //   const tree = engine.parse(text);
  //   return { tree, print: engine.print(tree) };
  // },
  // check(text, testCase) {
  //   // With testCase.expect, a type that is not assignable to it is a type-mismatch.
  //   return { type: engine.check(engine.parse(text), testCase) };
  // },
  // evaluate(text, testCase) {
  //   const result = engine.evaluate(engine.parse(text), testCase);
  //   return { value: result.value, valueType: result.kind };
  // },
  // roll(text, testCase) {
  //   const roll = engine.roll(engine.evaluate(engine.parse(text), testCase), testCase.faces);
  //   return { total: roll.total, terms: roll.terms }; // [{ faces: [{ value: 4, kept: true }] }]
  // },
};

const declared = Object.keys(operations);

serve({ name: 'my-engine', version: '0.1.0', operations: declared }, (testCase) => {
  const operation = declared.find((name) => name in testCase) ?? '';
  return operations[operation](testCase[operation], testCase);
});
