// Crossroll's adapter for @opencharacter/engine. Usage: node THIS_FILE [MODULE]
// MODULE is a package name or a path, and overrides the one below.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { answer } from './answer.mjs';
import { serve } from './serve.mjs';

const MODULE = '@opencharacter/engine';

// The engine throws for each error in a formula, and a stack trace that nobody reads is much of that cost.
Error.stackTraceLimit = 0;

const specifier = process.argv[2] ?? MODULE;
const loaded = await import(existsSync(specifier) ? pathToFileURL(specifier).href : specifier);
const engine = loaded.formula ?? loaded;

const operations = ['parse', 'check', 'evaluate', 'roll', 'packs', 'nullable', 'passOn'];

serve({ name: '@opencharacter/engine', version: String(loaded.version ?? 'unversioned'), operations }, (testCase) => answer(engine, testCase));
