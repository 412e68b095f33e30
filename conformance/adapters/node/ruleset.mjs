// The engine's formula API has no packs, so this loads a case's, and gives the engine what it asks for.

/** @typedef {Record<string, any>} Entry */
/** @typedef {{ id: string, sees: Pack[], fields: Map<string, Field>, names: Set<string>[], families: Map<string, Key[]> }} Pack */
/** @typedef {{ id: string, pack: Pack, declared: Entry, result?: { value?: any, code?: string } }} Field */
/** @typedef {{ key: string, addedBy?: Pack }} Key */

/** An error with one of the spec's codes. No formula absorbs an error, so it can pass straight through the engine. */
export class Refusal extends Error {}

/**
 * @param {string} code
 * @returns {never}
 */
function refuse(code) {
  throw new Refusal(code);
}

const PLACEHOLDER = /\{([a-z]\w*)\}/g;

/**
 * What a pack sees under a local or qualified name, nearest first.
 * @template T
 * @param {Pack} from
 * @param {string} name
 * @param {(pack: Pack, local: string) => T | undefined} find
 */
function lookUp(from, name, find) {
  const [local, qualifier] = name.split(':').reverse();
  const seen = from.sees.filter((pack) => qualifier === undefined || pack.id === qualifier);
  return seen.map((pack) => find(pack, local)).find((found) => found !== undefined);
}

/** @type {(from: Pack, name: string) => Key[] | undefined} */
const familyIn = (from, name) => lookUp(from, name, (pack, local) => pack.families.get(local));

/**
 * The entries of a map, with each key that has placeholders expanded.
 * @param {Pack} pack
 * @param {[string, any]} entry
 * @returns {[string, any][]}
 */
function expanded(pack, [key, value]) {
  const [placeholder, name] = [...key.matchAll(PLACEHOLDER)][0] ?? [];
  if (!placeholder) return [[key, value]];
  const declared = (familyIn(pack, name) ?? refuse('invalid-family')).filter(({ addedBy }) => !addedBy);
  return declared.flatMap((one) => expanded(pack, JSON.parse(JSON.stringify([key, value]).replaceAll(placeholder, one.key))));
}

/**
 * @param {Entry[]} releases
 * @returns {Pack[]}
 */
function load(releases) {
  /** @type {Pack[]} */
  const packs = releases.map(({ manifest }) => ({ id: manifest.id, sees: [], fields: new Map(), names: [], families: new Map() }));
  const unique = (/** @type {string[]} */ ids) => (new Set(ids).size === ids.length ? new Set(ids) : refuse('duplicate-id'));
  unique(packs.map(({ id }) => id));
  const needs = (/** @type {Pack} */ pack) =>
    Object.keys(releases[packs.indexOf(pack)].manifest.dependencies ?? {}).map(
      (id) => packs.find((other) => other.id === id) ?? refuse('missing-dependency'),
    );
  for (const pack of packs) {
    const seen = new Set([pack]);
    for (const next of seen) needs(next).forEach((other) => seen.add(other));
    pack.sees = [...seen];
  }
  const families = packs.flatMap((pack, at) => Object.entries(releases[at].rules?.families ?? {}).map(([name, keys]) => ({ pack, name, keys })));
  for (const { pack, name } of families) if (!name.includes(':')) pack.families.set(name, []);
  for (const { pack, name, keys } of families.sort((a, b) => Number(a.name.includes(':')) - Number(b.name.includes(':')))) {
    const family = familyIn(pack, name) ?? refuse('invalid-family');
    for (const key of keys.map(String)) {
      if (!/^\w+$/.test(key) || family.some((other) => other.key === key)) refuse('invalid-family');
      family.push({ key, addedBy: name.includes(':') ? pack : undefined });
    }
  }
  const sections = packs.map((pack, at) => Object.entries(releases[at].rules?.fields ?? {}).flatMap((entry) => expanded(pack, entry)));
  packs.forEach((pack, at) => {
    const { rules = {}, content = [] } = releases[at];
    const [items, actions] = [content, rules.actions ?? []].map((all) => unique(all.flatMap((/** @type {Entry} */ one) => one.id ?? [])));
    for (const [id, declared] of sections[at]) {
      if (pack.fields.has(id)) refuse('invalid-family');
      pack.fields.set(id, { id: `${pack.id}:${id}`, pack, declared });
    }
    const [types, links] = [rules.contentTypes, rules.links].map((section) => new Set(Object.keys(section ?? {})));
    pack.names = [items, new Set(pack.fields.keys()), types, actions, links];
  });
  return packs;
}

/** A case's ruleset. Fields are computed when they are first read. */
export class Ruleset {
  /**
   * @param {any} formula the engine's `formula` export
   * @param {Entry} testCase
   * @param {(field: Entry) => any} valueOf gives the value of a field with a `type` and a `value`
   */
  constructor(formula, testCase, valueOf) {
    this.formula = formula;
    this.testCase = testCase;
    this.valueOf = valueOf;
    this.packs = load(testCase.packs);
    this.own = this.packs.find(({ id }) => id === testCase.in) ?? this.packs[this.packs.length - 1];
    this.fields = this.packs.flatMap((pack) => [...pack.fields.values()]);
    /** @type {Field[]} */
    this.underway = [];
  }

  /**
   * What a pack adds to a context, for checking or for evaluating.
   * @param {Pack} pack
   * @param {Entry} context
   * @param {boolean} isActivation
   * @param {boolean} [isChecking]
   * @returns {Entry}
   */
  scope(pack, context, isActivation, isChecking = false) {
    const find = (/** @type {Pack} */ from, /** @type {string} */ name) => lookUp(from, name, (seen, local) => seen.fields.get(local));
    const read = (/** @type {Field | undefined} */ field, code = 'type-mismatch') => {
      if (!field) return undefined;
      if (isActivation && !field.declared.input) refuse(code);
      if (isChecking) return this.formula.fieldFormulaType(field.declared.type);
      return isActivation ? this.base(field) : this.computed(field, context);
    };
    /** @type {(family: string, key: string, id: string) => Field | undefined} */
    const member = (family, key, id) => find(familyIn(pack, family)?.find((one) => one.key === key)?.addedBy ?? pack, id);
    const { character } = context;
    const tagsOf = (/** @type {Field} */ field) => (field.declared.tags ?? []).filter((/** @type {unknown} */ tag) => typeof tag === 'string');
    return {
      ...context,
      field: (/** @type {string} */ name) => read(find(pack, name)),
      id: (/** @type {string} */ id) => this.qualified(pack, id),
      family: (/** @type {string} */ name) => familyIn(pack, name)?.flatMap(({ key, addedBy }) => (isChecking && addedBy ? [] : key)),
      familyField: (/** @type {[string, string, string]} */ ...keyed) => read(member(...keyed)),
      familyFieldId: (/** @type {[string, string, string]} */ ...keyed) => member(...keyed)?.id,
      character: isChecking || !character ? character : {
        ...character,
        fields: () => this.fields.map((field) => ({ id: field.id, type: field.declared.type, tags: tagsOf(field) })),
        fieldValue: (/** @type {string} */ id) => read(this.fields.find((field) => field.id === id), 'unknown-name'),
        hasChoice: character.hasChoice && ((/** @type {string} */ type) => character.hasChoice(this.qualified(pack, type) ?? type)),
      },
    };
  }

  /**
   * @param {Pack} from
   * @param {string} id
   */
  qualified(from, id) {
    if (id.includes(':') && !this.packs.some((pack) => id.startsWith(`${pack.id}:`))) return id;
    const kinds = from.names.map((_, kind) => lookUp(from, id, (pack, local) => (pack.names[kind].has(local) ? `${pack.id}:${local}` : undefined)));
    return kinds.find(Boolean);
  }

  /** @param {Field} field */
  base({ id, pack, declared }) {
    const isNamed = declared.of && !['string', 'tag'].includes(declared.of);
    const qualify = (/** @type {string} */ name) => (isNamed ? (this.qualified(pack, name) ?? name) : name);
    const empty = { integer: 0, decimal: 0, boolean: false, dice: 0, set: /** @type {string[]} */ ([]) }[/** @type {'set'} */ (declared.type)] ?? '';
    const fallback = Array.isArray(declared.default) ? declared.default.map(qualify) : qualify(declared.default ?? empty);
    return this.valueOf({ type: declared.type, value: this.testCase.inputs?.[id] ?? fallback });
  }

  /**
   * @param {Field} field
   * @param {Entry} context
   */
  computed(field, { character }) {
    if (this.underway.includes(field)) refuse('circular-formula');
    if (!field.result) {
      this.underway.push(field);
      try {
        field.result = { value: this.compute(field, this.scope(field.pack, { roots: {}, character }, false)) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        field.result = { code: error.message };
      }
      this.underway.pop();
    }
    return field.result.code ? refuse(field.result.code) : field.result.value;
  }

  /**
   * @param {Field} field
   * @param {Entry} context
   */
  compute(field, context) {
    const { type, formula: text, min, max, limits, tags = [], rounding } = field.declared;
    const unwrap = (/** @type {Entry} */ result) => (result.ok ? result.value : refuse(result.error.code));
    const run = (/** @type {unknown} */ text) => unwrap(this.formula.evaluate(unwrap(this.formula.parse(String(text))), context));
    const numberOf = (/** @type {Entry} */ { kind, value }) => (kind === 'int' || kind === 'decimal' ? value : refuse('type-mismatch'));
    const stringsOf = (/** @type {Entry} */ { kind, value }) =>
      (kind === 'list' ? value : refuse('type-mismatch')).map((/** @type {Entry} */ one) => (one.kind === 'string' ? one.value : refuse('type-mismatch')));

    const value = text === undefined ? this.base(field) : run(text);
    const [low, high] = [min, max, limits?.min, limits?.max].map((bound) => (bound === undefined ? undefined : numberOf(run(bound))));
    for (const tag of tags.filter((/** @type {Entry} */ tag) => tag.formula !== undefined)) {
      const computed = run(tag.formula);
      if (computed.kind !== 'string') stringsOf(computed);
    }
    const clamp = (/** @type {number} */ number) => Math.min(Math.max(number, low ?? -Infinity), high ?? Infinity) + 0;
    if (type === 'decimal') return { kind: type, value: clamp(numberOf(value)) };
    if (type === 'integer') {
      const mode = rounding ?? this.testCase.packs.findLast((/** @type {Entry} */ pack) => pack.rules?.settings?.rounding)?.rules.settings.rounding;
      const away = (/** @type {number} */ number) => Math.sign(number) * Math.round(Math.abs(number));
      const whole = ({ ceil: Math.ceil, round: away, truncate: Math.trunc }[/** @type {'ceil'} */ (mode)] ?? Math.floor)(numberOf(value));
      return Number.isSafeInteger(whole) && Number.isSafeInteger(Math.floor(clamp(whole))) ? { kind: 'int', value: Math.floor(clamp(whole)) } : refuse('overflow');
    }
    // Buffers compare by UTF-8 bytes, and so by code point.
    const byCodePoint = (/** @type {string} */ a, /** @type {string} */ b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
    if (type === 'set') return this.formula.fromData([...new Set(/** @type {string[]} */ (stringsOf(value)))].sort(byCodePoint));
    if (type === 'dice' && value.kind === 'int') return { kind: type, value: { terms: [], flat: value.value } };
    return value.kind === this.formula.fieldFormulaType(type) ? value : refuse('type-mismatch');
  }
}
