// Replies are described by types alone, so their JSON Schemas are made during the build, for the OpenAPI file.
import { join, resolve } from 'node:path';
import {
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  SchemaGenerator,
  ts,
  type NodeParser,
  type SubNodeParser,
} from 'ts-json-schema-generator';
import type { Plugin } from 'vite';

const shared = resolve('src/shared');

/** The generator cannot follow valibot's schemas. So the compiler spells out `v.Infer…` and `keyof typeof`. */
function inferredTypes(checker: ts.TypeChecker, parser: NodeParser): SubNodeParser {
  return {
    supportsNode: (node) =>
      (ts.isTypeOperatorNode(node) &&
        node.operator === ts.SyntaxKind.KeyOfKeyword &&
        ts.isTypeQueryNode(node.type)) ||
      (ts.isTypeReferenceNode(node) &&
        ts.isQualifiedName(node.typeName) &&
        node.typeName.right.text.startsWith('Infer')),
    createType(node, context) {
      const flags = ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.InTypeAlias;
      return parser.createType(
        checker.typeToTypeNode(checker.getTypeAtLocation(node), undefined, flags)!,
        context,
      );
    },
  };
}

function describeReplies() {
  const config = {
    ...DEFAULT_CONFIG,
    path: join(shared, 'replies.ts'),
    tsconfig: join(shared, 'tsconfig.json'),
    skipTypeCheck: true,
    topRef: false,
    // A later version may add fields.
    additionalProperties: true,
  };
  const program = createProgram(config);
  const parser = createParser(program, config, (chain) => {
    chain.addNodeParser(inferredTypes(program.getTypeChecker(), chain as typeof chain & NodeParser));
  });
  return new SchemaGenerator(program, parser, createFormatter(config), config).createSchema('Replies');
}

/** The generator writes draft 7, which has its tuples and definitions elsewhere. */
function forOpenApi(key: string, value) {
  if (key === '$ref') return value.replace('#/definitions/', '#/components/schemas/');
  return Array.isArray(value?.items) ? { ...value, items: undefined, prefixItems: value.items } : value;
}

export function replySchemas(): Plugin {
  return {
    name: 'reply-schemas',
    generateBundle() {
      this.emitFile({
        type: 'asset',
        fileName: 'reply-schemas.json',
        source: JSON.stringify(describeReplies(), forOpenApi),
      });
    },
  };
}
