// For all JavaScript and TypeScript in the repository. Run from its root: see make/js.mk.

import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  stylistic.configs.customize({ quotes: "double", semi: true, braceStyle: "1tbs", arrowParens: true }),
  { rules: { "@stylistic/max-len": ["error", { code: 120 }], "@stylistic/list-style": "off" } },
  { files: ["**/generated.ts"], rules: { "@stylistic/max-len": "off" } },
  // A test runs in node, and hands functions to a page.
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
