import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// A folder imports only from the folders after it.
const layers = ['editor', 'cli', 'engine', 'training', 'caption', 'chart', 'graphics', 'paper', 'model', 'system'];

const layerRules = layers.map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: layer === 'editor' ? [] : [{ name: 'vscode', message: 'Only src/editor knows the editor.' }],
        patterns: layers.slice(0, index).map((above) => ({
          regex: `^(\\.\\./)+${above}(/|$)`,
          message: `src/${layer} lies below src/${above}.`,
        })),
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', 'out', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    // tsc reports unknown names, and knows Node's globals.
    rules: { 'no-undef': 'off', eqeqeq: 'error' },
  },
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  layerRules,
);
