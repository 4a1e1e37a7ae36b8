import { openService } from '../api/connect';
import { openStoreDoor } from '../http/open-door';
import { watchForInterrupt } from './interrupt';
import { printJson, printLines } from './output';
import type { Settings } from './session';

/** Runs until interrupted. */
export async function serve({ store, json }: Settings, port?: number): Promise<void> {
  const { happened } = watchForInterrupt();
  const service = await openService(store);
  try {
    const door = await openStoreDoor(service, store, port);
    void service.keepSourcesRunning();
    if (json) printJson({ url: door.url });
    else printLines([door.url]);
    await happened;
    await door.close();
  } finally {
    await service.close();
  }
}
