// Which files are ABIs. The page asks this of a browser's files, and the engine of paths.

/** So much of a file's start tells. */
export const HEAD_BYTES = 4096;
const MOST_SAMPLES = 200;

const ARTIFACT = /"abi"\s*:\s*\[/;
const PLAIN_ABI = /^\s*\[\s*\{[^]*"(inputs|stateMutability)"\s*:/;
const SIGNATURES = /^\s*(\[[^{]*"\s*)?(event|function) \w+\s*\(/;
const EXPLORER_REPLY = /"result"\s*:\s*"\[\{\\"/;
/** Compilers' inputs and whole outputs, caches, and Foundry's own test library. */
const NOISE = /(^|[\\/])(build-info|node_modules|cache|broadcast|forge-std)[\\/]|\.dbg\.json$/;

/** Whether to open a file that came in a folder, by its path in there. */
export function mayHoldAbi(path: string): boolean {
  return /\.(json|abi)$/i.test(path) && !NOISE.test(path);
}

export function startsAsAbi(head: string): boolean {
  return [ARTIFACT, PLAIN_ABI, SIGNATURES, EXPLORER_REPLY].some((pattern) => pattern.test(head));
}

export interface FileHead {
  name: string;
  inFolder: boolean;
  head(): Promise<string>;
}

/** Whether most of the files that could hold either are ABIs, and not data. */
export async function areAbis(files: FileHead[]): Promise<boolean> {
  const isData = (name: string): boolean =>
    /\.(csv|tsv|ndjson|jsonl|parquet|arrow|xes|xlsx|gz|zip|zst)$/i.test(name);
  const candidates = files.filter(({ name, inFolder }) => !inFolder || mayHoldAbi(name) || isData(name));
  const step = Math.ceil(candidates.length / MOST_SAMPLES);
  let majority = 0;
  for (let at = 0; at < candidates.length; at += step) {
    const file = candidates[at];
    majority += !isData(file.name) && startsAsAbi(await file.head()) ? 1 : -1;
  }
  return majority > 0;
}
