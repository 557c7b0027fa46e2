import { Visitor, type ESTree } from 'vite';

export interface ComlinkWorkerCall {
  start: number;
  end: number;
  /** Missing when the arguments are not literals, and so cannot be read at build time. */
  literals?: { path: string; options: Record<string, unknown> };
}

/** Finds each `new ComlinkWorker(…)`, in source order. Comments and strings that only mention one do not count. */
export function findComlinkWorkers(program: ESTree.Program): ComlinkWorkerCall[] {
  const calls: ComlinkWorkerCall[] = [];
  new Visitor({
    NewExpression(node) {
      if (!constructs(node, 'ComlinkWorker')) return;
      const path = readPath(node.arguments.at(0));
      const options = readOptions(node.arguments.at(1));
      calls.push({ start: node.start, end: node.end, literals: path && options ? { path, options } : undefined });
    },
  }).visit(program);
  return calls;
}

function constructs(node: ESTree.NewExpression, name: string): boolean {
  return node.callee.type === 'Identifier' && node.callee.name === name;
}

function readPath(url: ESTree.Argument | undefined): string | undefined {
  if (url?.type !== 'NewExpression' || !constructs(url, 'URL')) return undefined;
  const [path, base] = [url.arguments.at(0), url.arguments.at(1)];
  if (base?.type !== 'MemberExpression' || base.object.type !== 'MetaProperty') return undefined;
  if (path?.type === 'TemplateLiteral' && path.expressions.length === 0) return path.quasis[0].value.raw;
  return path?.type === 'Literal' && typeof path.value === 'string' ? path.value : undefined;
}

function readOptions(object: ESTree.Argument | undefined): Record<string, unknown> | undefined {
  if (!object) return {};
  if (object.type !== 'ObjectExpression') return undefined;
  const options: Record<string, unknown> = {};
  for (const property of object.properties) {
    if (property.type !== 'Property' || property.computed || property.value.type !== 'Literal') return undefined;
    const { key } = property;
    options[key.type === 'Literal' ? String(key.value) : (key as ESTree.IdentifierName).name] = property.value.value;
  }
  return options;
}
