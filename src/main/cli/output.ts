import { hasCode } from '../../shared/errors';

/** What could move the cursor, recolour the terminal or reorder a line. */
const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** The escapes are JSON's, so a JSON document keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROL_CHARACTERS,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.map(escapeControls).join('\n')}\n`);
}

export function printJson(document: unknown): void {
  printLines([JSON.stringify(document)]);
}

/** For people, so on stderr. */
export function tell(message: string): void {
  process.stderr.write(`${escapeControls(message)}\n`);
}

/** A reader such as `head` may leave early, which is no failure. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: Error) => {
      if (hasCode(error, 'EPIPE') || hasCode(error, 'ECONNRESET')) return;
      process.exitCode = 1;
      if (stream === process.stdout) tell(`wakeline: cannot write the output: ${error.message}`);
    });
  }
}

/** Exiting drops whatever a pipe has not taken yet. */
export async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) =>
      stream.writableLength > 0 ? stream.write('', resolve) : setImmediate(resolve),
    );
  }
}
