import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { ignores: ['conformance/templates/*'], languageOptions: { globals: globals.node } },
  { files: ['conformance/templates/*.mjs', 'conformance/tests/browser.mjs'], languageOptions: { globals: globals.browser } },
];
