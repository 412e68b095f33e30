import { checkContext, diceOf, evaluateContext, fieldValue, typeOf } from './context.mjs';
import { Refusal, Ruleset } from './ruleset.mjs';

/**
 * @param {{ ok: boolean, value?: any, error?: any }} result
 * @param {(value: any) => object} next
 */
const andThen = (result, next) => (result.ok ? next(result.value) : { error: result.error.code });

/**
 * @param {any} engine the `formula` export of @opencharacter/engine
 * @param {Record<string, any>} testCase
 * @returns {object}
 */
export function answer(engine, testCase) {
  try {
    return andThen(engine.parse(testCase.parse ?? testCase.check ?? testCase.evaluate ?? testCase.roll), (tree) => answerParsed(engine, tree, testCase));
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
}

/**
 * @param {any} engine
 * @param {any} tree
 * @param {Record<string, any>} testCase
 * @returns {object}
 */
function answerParsed(engine, tree, testCase) {
  if (testCase.parse !== undefined && !testCase.passOn && !testCase.packs) return { tree, print: engine.print(tree) };
  const isChecking = testCase.check !== undefined;
  const ruleset = testCase.packs && new Ruleset(engine, testCase, (field) => fieldValue(engine, field));
  const plain = isChecking ? checkContext(engine, testCase) : evaluateContext(engine, testCase);
  const context = ruleset ? ruleset.scope(ruleset.own, plain, testCase.activation === true, isChecking) : plain;
  if (testCase.parse !== undefined) {
    // Parsing the text stores a count that has become a literal as the parser does.
    const text = engine.print(testCase.passOn ? passedOn(engine, tree, context) : tree);
    return andThen(engine.parse(text), (tree) => ({ tree, print: engine.print(tree) }));
  }
  if (isChecking) {
    return andThen(engine.check(tree, context), (type) => {
      const isLeftOut = testCase.nullable && type === 'null';
      const fits = testCase.expect === undefined || isLeftOut || engine.assignable(type, typeOf(engine, testCase.expect));
      return fits ? { type: engine.typeName(type) } : { error: 'type-mismatch' };
    });
  }
  return andThen(engine.evaluate(tree, context), (value) => {
    if (testCase.evaluate !== undefined) return { value: engine.toData(value), valueType: value.kind };
    const dice = diceOf(value);
    if (!dice) return { error: 'type-mismatch' };
    return andThen(engine.roll(dice, engine.facesFrom(testCase.faces ?? [])), ({ total, terms }) => ({
      total,
      terms: terms.map((/** @type {{ faces: object[] }} */ { faces }) => ({ faces })),
    }));
  });
}

/**
 * The engine finds the paths, and leaves their literals to its caller.
 * @param {any} engine
 * @param {any} tree
 * @param {object} context
 */
function passedOn(engine, tree, context) {
  /** @type {(value: { kind: string, value: any }) => object} */
  const literal = ({ kind, value }) => {
    if (kind === 'object') throw new Refusal('type-mismatch');
    if (kind === 'list') return { type: kind, items: value.map(literal) };
    if (kind === 'null') return { type: kind };
    return kind !== 'string' && value < 0 ? { type: 'unary', op: '-', operand: { type: kind, value: -value } } : { type: kind, value };
  };
  const valueOr = (/** @type {object} */ node, /** @type {object} */ absent) => {
    const { ok, value, error } = engine.evaluate(node, context);
    if (!ok && !['no-such-key', 'index-out-of-range'].includes(error.code)) throw new Refusal(error.code);
    return ok ? literal(value) : absent;
  };
  return engine.replaceRooted(tree, new Set(['steps', 'flags', 'params', 'action', 'participants', 'participant', 'run']), {
    path: (/** @type {object} */ node) => valueOr(node, { type: 'null' }),
    has: (/** @type {object} */ node) => valueOr({ type: 'call', fn: 'has', args: [node] }, { type: 'bool', value: false }),
    ref: (/** @type {string} */ id) => valueOr({ type: 'ref', id }, { type: 'null' }),
  });
}
