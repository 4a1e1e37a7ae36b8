import { join } from 'node:path';
import { scratchFolders } from '../doors/fixtures';
import { runCli, runJson } from '../support/cli';

export const EVENT_FORMATS = ['csv', 'jsonl', 'xes', 'parquet', 'arrow'];

const sorted = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).sort();

/** A store of the test file's own, and what a user does with it. */
export function exportSteps() {
  const newFolder = scratchFolders();
  const store = newFolder();
  const json = (...args: string[]) => runJson(args, { store });
  const exported = async (extension: string, ...view: string[]): Promise<string> =>
    (await json('export', ...view, '--out', join(newFolder(), `out.${extension}`))).path;
  let copies = 0;

  return {
    store,
    newFolder,
    json,
    exported,
    cli: (...args: string[]) => runCli(args, { store }),
    /** Exports a view, and imports the file with no options. Gives the new dataset. */
    copied: async (extension: string, ...view: string[]): Promise<string> => {
      const copy = `copy${++copies}`;
      await json('import', copy, await exported(extension, ...view));
      return copy;
    },
    graphOf: async (...view: string[]) => {
      const { events, cases, timing, nodes, edges } = await json('dfg', ...view, '--durations');
      // Sums of doubles depend on their order.
      const durations = (of) => [
        of.meanSeconds?.toPrecision(9),
        of.medianSeconds,
        of.minSeconds,
        of.maxSeconds,
      ];
      return {
        events,
        cases,
        timing,
        nodes: sorted(nodes.map((node) => [node.type, node.count, node.starts, node.ends, durations(node)])),
        edges: sorted(edges.map((edge) => [edge.from, edge.to, edge.count, durations(edge)])),
      };
    },
  };
}
