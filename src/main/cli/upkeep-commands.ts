import type { Command } from 'commander';
import { call } from '../api/service';
import { tell } from './output';
import { print, withService } from './session';
import { addVerifyCommands } from './verify-commands';
import { datasetsView, settingsView, undoView } from './views';

export function addUpkeepCommands(program: Command): void {
  program
    .command('undo <dataset>')
    .description("take back a log's latest import")
    .action((dataset: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'undo', { dataset }), undoView);
      }),
    );

  program
    .command('configure <dataset>')
    .description("change a dataset's settings, and show them")
    .option('--zone <zone>', 'the zone of its days, such as Europe/Berlin')
    .option('--no-events', 'delete its raw log and keep only counters, for good')
    .action((dataset: string, { zone, events }: { zone?: string; events: boolean }, command: Command) =>
      withService(command, async (service) => {
        const keepEvents = events ? undefined : false;
        print(command, await call(service, 'configure', { dataset, zone, keepEvents }), settingsView);
      }),
    );

  program
    .command('compact <dataset>')
    .description('seal, merge and index everything now')
    .action((dataset: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'compact', { dataset }), (reply) => datasetsView([reply.dataset]));
      }),
    );

  addVerifyCommands(program);

  program
    .command('delete <dataset>')
    .description('delete a dataset for good')
    .action((dataset: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        const reply = await call(service, 'delete', { dataset });
        print(command, reply, ({ deleted }) => [`Deleted ${deleted}.`]);
        if (reply.leftInBucket) tell(`Its objects are still in the bucket. ${reply.leftInBucket}`);
      }),
    );
}
