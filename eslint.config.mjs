import js from "@eslint/js";

export default [
  { ignores: ["build*/", "runs/"] },
  js.configs.recommended,
  // Page scripts are joined into one scope, so tsc is what checks their names.
  {
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
    },
  },
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
];
