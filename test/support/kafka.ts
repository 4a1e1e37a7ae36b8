import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

export interface Broker {
  /** `HOST:PORT` of the first broker. */
  address: string;
  /** One message for each item. `options` are kcat's, such as `-p 0` for a partition. */
  produce(topic: string, messages: (string | Buffer)[], ...options: string[]): Promise<void>;
  stop(): Promise<void>;
}

const END_OF_MESSAGE = '\x1e';

/** librdkafka's own test cluster. A topic is made on first use, with four partitions that keep about 5 MB each. */
export async function startBroker(brokers = 1): Promise<Broker> {
  // The cluster takes the place of the address given here.
  const cluster = spawn('kcat', [
    '-P',
    '-b',
    '127.0.0.1:1',
    '-t',
    'unused',
    '-X',
    `test.mock.num.brokers=${brokers}`,
  ]);
  const address = await new Promise<string>((resolve, reject) => {
    let printed = '';
    cluster.on('error', reject).on('exit', () => reject(new Error(`kcat ended: ${printed}`)));
    cluster.stderr.on('data', (chunk) => {
      const found = /replaced with (127\.0\.0\.1:\d+)\D/.exec((printed += chunk));
      if (found) resolve(found[1]);
    });
  });
  return {
    address,
    async produce(topic, messages, ...options) {
      const producing = promisify(execFile)('kcat', [
        '-P',
        '-b',
        address,
        '-t',
        topic,
        '-D',
        END_OF_MESSAGE,
        ...options,
      ]);
      const end = Buffer.from(END_OF_MESSAGE);
      producing.child.stdin!.end(Buffer.concat(messages.flatMap((message) => [Buffer.from(message), end])));
      await producing;
    },
    async stop() {
      if (cluster.kill('SIGKILL')) await once(cluster, 'exit');
    },
  };
}
