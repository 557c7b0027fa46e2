import { parseSync, Visitor } from 'vite';

/**
 * @typedef {object} Declaration
 * @property {string} code With its doc comment, and with any overloads or a type of the same name.
 * @property {Set<string>} uses The names that it refers to.
 */

/**
 * Takes apart what `rollUp` returns.
 * @param {string} source
 */
export function readDeclarations(source) {
  const { program, errors } = parseSync('api.d.ts', source);
  if (errors.length > 0) throw new Error(`The rolled-up declarations cannot be parsed: ${errors[0].message}`);

  /** @type {Map<string, Declaration>} */
  const declarations = new Map();
  /** @type {Map<string, string>[]} For each module, its exported names and the declarations that they stand for. */
  const exports = [];
  /** @type {string[]} */
  const imports = [];

  let from = 0;
  for (const node of program.body) {
    const code = source.slice(from, node.end).trim();
    from = node.end;
    const [, entry] = /^(?:export )?declare namespace entry(\d+) /.exec(code) ?? [];

    if (node.type === 'ImportDeclaration') imports.push(source.slice(node.start, node.end));
    else if (entry) {
      const specifiers = /export \{([^}]*)\}/.exec(code)?.[1].split(',') ?? [];
      const pairs = specifiers.map((specifier) => specifier.trim().split(' as '));
      exports[Number(entry)] = new Map(pairs.map(([local, exported = local]) => [exported, local]));
    } else if (node.type !== 'ExportNamedDeclaration' || node.declaration) {
      const name = nameOf(node);
      if (!name) throw new Error(`The report has no place for this declaration:\n${code}`);
      const declaration = declarations.get(name) ?? { code: '', uses: new Set() };
      declarations.set(name, declaration);
      declaration.code += `${code.replace(/^declare (?=interface |type )/m, '')}\n`;

      /** @param {{ start: number, end: number }} reference */
      const use = ({ start, end }) => void declaration.uses.add(source.slice(start, end).split('.')[0]);
      new Visitor({
        TSTypeReference: ({ typeName }) => use(typeName),
        TSTypeQuery: ({ exprName }) => use(exprName),
        TSInterfaceHeritage: ({ expression }) => use(expression),
        ClassDeclaration: ({ superClass }) => (superClass ? use(superClass) : undefined),
      }).visit({ ...program, body: [node] });
    }
  }
  return { declarations, exports, imports };
}

/** @param {import('vite').ESTree.Node} node */
function nameOf(node) {
  const id = node.type === 'VariableDeclaration' ? node.declarations[0].id : 'id' in node ? node.id : undefined;
  return id?.type === 'Identifier' ? id.name : undefined;
}
