import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { MIB } from '../../shared/sizes';
import { addAnnotationCommands } from './annotation-commands';
import { portNumber } from './arguments';
import { addImportCommands } from './import-commands';
import { byteSize } from './quantities';
import { addQueryCommands } from './query-commands';
import { addReadCommands } from './read-commands';
import { settingsOf } from './session';
import { addSourceCommands } from './source-commands';
import { addStoreCommands } from './store-commands';
import { addUpkeepCommands } from './upkeep-commands';

/** Through the environment, which also reaches the desktop app. */
function memory(text: string): number {
  const size = byteSize(text);
  process.env.WAKELINE_MEMORY = String(size / MIB);
  return size;
}

function createProgram(): Command {
  const program = new Command('wakeline')
    .description(`${description}.\nWith no command, opens the explorer.`)
    .version(version, '--version')
    .option('--store <dir>', 'the store (default: $WAKELINE_STORE, else your data folder)')
    .option('--json', 'print one JSON document')
    .option('--memory <size>', 'the memory preset, 256MiB to 8GiB, if this process opens the store', memory)
    .configureHelp({ showGlobalOptions: true })
    // Usage errors are thrown, and reported like any other.
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  program
    .command('serve')
    .description('serve the explorer and the API on loopback, and print the URL')
    .option('--port <n>', 'the port; 0 picks a free one', portNumber)
    .action(async ({ port }: { port?: number }, command: Command) => {
      const { serve } = await import('./serve');
      await serve(settingsOf(command), port);
    });
  addImportCommands(program);
  addSourceCommands(program);
  addReadCommands(program);
  addQueryCommands(program);
  addAnnotationCommands(program);
  addUpkeepCommands(program);
  addStoreCommands(program);
  return program;
}

export async function runProgram(args: string[]): Promise<void> {
  const program = createProgram();
  // An action on the program itself would swallow mistyped commands, and commander's suggestions for them.
  const { operands, unknown } = program.parseOptions(args);
  if (operands.length + unknown.length > 0) {
    await program.parseAsync(args, { from: 'user' });
  } else {
    const { launch } = await import('./launcher');
    await launch(settingsOf(program));
  }
}
