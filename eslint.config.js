import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', 'build-*/', 'website/static/benchmarks/', 'tests/fuzz/samples/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { ignores: ['website/**'], languageOptions: { globals: globals.node } },
  { files: ['website/**', 'tests/browser/**', 'benchmarks/tools/**'], languageOptions: { globals: globals.browser } },
];
