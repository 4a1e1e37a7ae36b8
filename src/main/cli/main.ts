#!/usr/bin/env node
import { CommanderError } from 'commander';
import { toErrorData, type ErrorCode, type ErrorData } from '../../shared/errors';
import { flushOutput, ignoreClosedPipes, printJson, tell } from './output';
import { runProgram } from './program';

const WRONG_USAGE: ErrorCode[] = ['BAD_REQUEST', 'BAD_QUERY'];

function describe(error: unknown): ErrorData {
  if (!(error instanceof CommanderError)) return toErrorData(error);
  const message = error.code === 'commander.help' ? 'unknown command' : error.message;
  return { code: 'BAD_REQUEST', message: message.replace(/^error: /, '').replaceAll('\n', ' ') };
}

async function main(args: string[]): Promise<void> {
  ignoreClosedPipes();
  try {
    await runProgram(args);
  } catch (thrown) {
    // Commander also throws after it has printed the help or the version.
    if (!(thrown instanceof CommanderError && thrown.exitCode === 0)) {
      const error = describe(thrown);
      tell(`wakeline: ${error.message}`);
      // From the arguments themselves, since parsing may have stopped short of the option.
      if (args.includes('--json')) printJson({ error });
      process.exitCode = WRONG_USAGE.includes(error.code) ? 2 : 1;
    }
  }
  await flushOutput();
  process.exit();
}

void main(process.argv.slice(2));
