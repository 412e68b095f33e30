// Drives an HTML report in Chromium. Usage: node browser.mjs CROSSROLL CHROMIUM
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const { chromium } = createRequire(new URL('../../.ci/', import.meta.url))('playwright-core');
const [crossroll, executablePath] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'crossroll-'));
const hostile = '</script><img src=x onerror="document.title=1">';

/** @type {(name: string, entries: object[]) => string} */
function recording(name, entries) {
  const path = join(folder, `${entries.length}.jsonl`);
  const lines = [{ crossroll: 1, language: 'ocf', name, version: '1' }, ...entries];
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  return path;
}

/** @type {(text: string, value: number) => object} */
const gives = (text, value) => ({ case: { evaluate: text }, answer: { value, valueType: 'int' } });
const recordings = [
  recording('first', [gives('ceil(0.5)', 0), gives('count([null], null)', 0), { case: { parse: '1d6' }, crash: hostile }]),
  recording(hostile, [gives(`size('${hostile}')`, 0)]),
];
const report = join(folder, 'report.html');
assert.equal(spawnSync(crossroll, ['run', ...recordings, '--html', report]).status, 1);

const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking', '--disable-component-update'] });
try {
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  /** @type {string[]} */
  const surprises = [];
  page.on('pageerror', (/** @type {Error} */ error) => surprises.push(error.message));
  page.on('request', (/** @type {{ url(): string }} */ request) => surprises.push(request.url()));
  await page.goto(pathToFileURL(report).href);
  const shown = () => page.locator('.finding:visible > summary code').allTextContents();
  assert.equal((await shown()).length, 4);

  await page.keyboard.press('/');
  await page.keyboard.type('CEIL first');
  assert.deepEqual(await shown(), ['ceil(0.5)']);
  assert.equal(await page.getByRole('status').textContent(), '1 of 4');
  await page.getByRole('searchbox').fill('');
  for (const [filter, choice, formula] of [
    ['Verdict', 'unspecified', 'count([null], null)'],
    ['Area', 'syntax', '1d6'],
    ['Engine', hostile, 'size('],
  ]) {
    const select = page.getByRole('combobox', { name: filter });
    await select.selectOption(choice);
    assert.deepEqual((await shown()).map((/** @type {string} */ text) => text.slice(0, formula.length)), [formula]);
    await select.selectOption('');
  }

  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const light = await background();
  await page.getByRole('button', { name: 'Light or dark' }).press('Enter');
  assert.notEqual(await background(), light);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 375);
  assert.deepEqual([await page.title(), surprises], ['Crossroll: failed', [pathToFileURL(report).href]]);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
