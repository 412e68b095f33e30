/** @typedef {Record<string, any>} Json */

/**
 * Only a case's own keys count: `constructor` is a name like any other.
 * @param {Json | undefined} map
 * @param {string} key
 */
const own = (map, key) => (map !== undefined && Object.hasOwn(map, key) ? map[key] : undefined);

/**
 * @param {Json} testCase
 * @returns {Json}
 */
const rootsOf = ({ roots = {} }) =>
  Array.isArray(roots) ? Object.fromEntries(roots.map((name) => [name, {}])) : roots;

/**
 * @param {any} formula the engine's `formula` export
 * @param {string | Json | null} type
 * @returns {unknown}
 */
export function typeOf(formula, type) {
  if (type === null || typeof type === 'string') return formula.parseTypeName(String(type));
  const keys = Object.entries(type.object).map(([key, inner]) => [key, typeOf(formula, inner)]);
  return { object: Object.fromEntries(keys), open: type.open === true };
}

/**
 * @param {any} formula
 * @param {Json} testCase
 */
export function checkContext(formula, testCase) {
  const rootTypes = Object.entries(testCase.rootTypes ?? {}).map(([name, type]) => [name, typeOf(formula, type)]);
  return {
    field(/** @type {string} */ id) {
      const field = own(testCase.fields, id);
      return field && formula.fieldFormulaType(field.type);
    },
    roots: new Set(Object.keys(rootsOf(testCase))),
    rootTypes: Object.fromEntries(rootTypes),
    character: testCase.character !== false,
    choices: testCase.character?.choices !== undefined,
    activation: testCase.activation === true,
    nullable: testCase.nullable === true,
    picks: testCase.picks !== undefined || testCase.granted !== undefined,
  };
}

/**
 * @param {any} formula
 * @param {Json} testCase
 */
export function evaluateContext(formula, testCase) {
  const field = (/** @type {string} */ id) => fieldValue(formula, own(testCase.fields, id));
  const roots = { ...rootsOf(testCase) };
  if (testCase.picks) roots[formula.OWNER_PICKS] = testCase.picks;
  if (testCase.granted) roots[formula.OWNER_GRANTED] = testCase.granted;
  return { field, roots, character: testCase.character === false ? undefined : characterOf(testCase, field) };
}

/**
 * Dice as they are, or an int as dice with no terms.
 * @param {{ kind: string, value: any }} value
 */
export const diceOf = ({ kind, value }) =>
  kind === 'dice' ? value : kind === 'int' ? { terms: [], flat: value } : undefined;

/**
 * A field takes its declared type, which the engine leaves to its caller.
 * @param {any} formula
 * @param {Json | undefined} field
 */
export function fieldValue(formula, field) {
  if (field?.value === undefined) return undefined;
  if (field.type === 'decimal') return { kind: 'decimal', value: formula.roundDecimal(field.value) };
  if (field.type !== 'dice') return formula.fromData(field.value);
  const written = formula.evaluate(formula.parse(String(field.value)).value, { field: () => undefined, roots: {} });
  return { kind: 'dice', value: diceOf(written.value) };
}

/**
 * Copies, picks or grants, with the case format's defaults.
 * @param {Json[] | undefined} given
 * @param {string} infix
 * @returns {Json[]}
 */
const held = (given = [], infix = '') =>
  given.map((one, at) => ({
    ...(infix ? {} : { id: `copy-${at + 1}`, equipped: false, quantity: 1, templates: [] }),
    item: `test:${one.type}${infix}-${at + 1}`,
    tags: [],
    state: {},
    fields: {},
    ...one,
  }));

/**
 * @param {Json} testCase
 * @param {(id: string) => unknown} fieldValue
 */
function characterOf({ character = {}, fields = {}, activation }, fieldValue) {
  const [copies, picks, grants] = [held(character.copies), held(character.picks, '-pick'), held(character.grants, '-grant')];
  const declared = Object.entries(fields).map(([id, { type, tags = [] }]) => ({ id, type, tags }));
  const ofType = (/** @type {string} */ type) => copies.filter((copy) => copy.type === type);
  /** @type {Record<string, ((...names: string[]) => unknown) | undefined>} */
  const view = {
    copies: () => copies,
    picks: () => picks,
    fields: () => declared,
    fieldValue,
    countEquipped: (type) => ofType(type).filter((copy) => copy.equipped).length,
    countState: (key) => copies.filter((copy) => own(copy.state, key) === true).length,
    // In doubles, a sum could lose a unit on its way past 2^53, and the engine would get the blame.
    sumState(type, key) {
      const values = ofType(type).map((copy) => own(copy.state, key) ?? 0);
      if (values.every(Number.isInteger)) return Number(values.reduce((sum, value) => sum + BigInt(value), 0n));
      return values.reduce((sum, value) => sum + Number(value), 0);
    },
    rulesPicks: (choice) => own(character.rulesPicks, choice) ?? [],
    contentItem: (id) => own(character.content, id) && { tags: [], fields: {}, ...character.content[id] },
  };
  // The engine takes a missing function to mean that the place does not bind it.
  if (character.choices) view.hasChoice = (type) => character.choices.includes(type);
  if (!activation) {
    view.grants = () => grants;
    view.contentPicks = (content, choice) => own(own(character.contentPicks, content), choice) ?? [];
  }
  return view;
}
