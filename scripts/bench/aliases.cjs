// Prints, as JSON, the calls that go through an import or a re-export, with the
// definitions that the TypeScript compiler finds for them. scip-typescript leaves
// many of these unresolved. It runs in the project's root.
const path = require("path");
const ts = require("typescript");

const config = ts.parseJsonConfigFileContent(ts.readConfigFile("tsconfig.json", ts.sys.readFile).config, ts.sys, process.cwd());
const program = ts.createProgram(config.fileNames, config.options);
const checker = program.getTypeChecker();
const calls = [];

function place(node) {
  const file = node.getSourceFile();
  return { Path: path.relative(".", file.fileName), Line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
}

function definition(declaration) {
  return { ...place(declaration.name ?? declaration), Name: declaration.name?.text ?? "default" };
}

function visit(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const name = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    const symbol = ts.isIdentifier(name) && checker.getSymbolAtLocation(name);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) {
      calls.push({ ...place(name), Targets: (checker.getAliasedSymbol(symbol).declarations ?? []).map(definition) });
    }
  }
  ts.forEachChild(node, visit);
}

config.fileNames.forEach((name) => visit(program.getSourceFile(name)));
console.log(JSON.stringify(calls));
