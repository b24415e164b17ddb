import js from "@eslint/js";
import globals from "globals";

const captured = "Pages replace it: use the copy in webidl/intrinsics.js.";
const sparseFields = {
  group: ["**/fields.js"],
  importNames: ["UNBUILT", "PRISTINE", "FIRST_REACHED", "NEXT_REACHED"],
  message: "Only dom/ knows how much of a tree is built: ask dom/native-tree.js.",
};
const fieldLookAlike = "The linker rewrites a field's name in brackets wherever it stands.";

export default [
  { ignores: [".venv/", ".tools/", "build/", "out/", "docproc_browser/{pipelines,schemas,stages}/"] },
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  {
    // Only the language's own globals exist here; the platform's parts import each other.
    files: ["docproc_browser/web/**/*.js"],
    languageOptions: { globals: { DOMException: "readonly" } },
    rules: {
      "constructor-super": "off", // nodes are allocated in one step, not by a chain of constructors
      "no-control-regex": "off",
      "no-shadow-restricted-names": "error",
      "prefer-const": "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-globals": ["error", { name: "JSON", message: captured }, { name: "Date", message: captured }],
      "no-restricted-properties": ["error", { object: "Array", property: "from", message: captured }],
    },
  },
  {
    files: ["docproc_browser/web/**/*.js"],
    ignores: ["docproc_browser/web/dom/**"],
    rules: { "no-restricted-imports": ["error", { patterns: [sparseFields] }] },
  },
  {
    files: ["docproc_browser/web/**/*.js"],
    ignores: ["docproc_browser/web/dom/fields.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[value=/^dom:/]", message: "Import the field from dom/fields.js." },
        { selector: "Literal[value=/\\[[A-Z_]{4,}\\]/]", message: fieldLookAlike },
        { selector: "TemplateElement[value.raw=/\\[[A-Z_]{4,}\\]/]", message: fieldLookAlike },
        { selector: ":function VariableDeclarator[id.name=/^[A-Z_]{4,}$/]", message: fieldLookAlike },
      ],
    },
  },
  {
    files: ["tests/**/*.js", "pipelines/**/*.js", "benchmarks/**/*.js", "docproc_browser/web/preprocessors/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker, check: "readonly" } },
  },
];
