// Starts SeaweedFS once for the tests in this folder. WAKELINE_TEST_S3 names one that is running already.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import pRetry from 'p-retry';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    s3: string | undefined;
  }
}

export const BUCKET = 'wakeline';
export const KEYS = { accessKeyId: 'test', secretAccessKey: 'testsecret' };

export const clientFor = (endpoint: string) =>
  new S3Client({
    endpoint,
    region: 'us-east-1',
    credentials: { ...KEYS },
    forcePathStyle: true,
    maxAttempts: 1,
  });

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export async function startSeaweed(program: string) {
  const folder = mkdtempSync(join(tmpdir(), 'wakeline-s3-'));
  const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(names.length);
  const options =
    `-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none -master.volumeSizeLimitMB=64
    -volume.max=100 -volume.preStopSeconds=0 -s3 -s3.port.iceberg=0`.split(/\s+/);
  const paths = [`-dir=${folder}`, `-filer.localSocket=${folder}/f.sock`, `-s3.localSocket=${folder}/s.sock`];
  const server = spawn(
    program,
    ['server', ...options, ...paths, ...names.map((name, at) => `-${name}=${ports[at]}`)],
    {
      cwd: folder,
      stdio: 'ignore',
      env: {
        ...process.env,
        AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
        AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
      },
    },
  );
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = clientFor(endpoint);
  const patiently = (send: () => Promise<unknown>) =>
    pRetry(send, { retries: 240, minTimeout: 500, factor: 1 });
  try {
    await patiently(() => client.send(new CreateBucketCommand({ Bucket: BUCKET })));
    for (const Key of ['warm/1', 'warm/2'])
      await patiently(() => client.send(new PutObjectCommand({ Bucket: BUCKET, Key, Body: Key })));
  } catch (error) {
    await stop();
    throw error;
  } finally {
    client.destroy();
  }
  return { endpoint, stop };
}

export default async function setup(project: TestProject) {
  const folders = [
    join(import.meta.dirname, '../../.tools/bin'),
    ...(process.env.PATH ?? '').split(delimiter),
  ];
  const program = folders.map((folder) => join(folder, 'weed')).find(existsSync);
  const server = !process.env.WAKELINE_TEST_S3 && program ? await startSeaweed(program) : undefined;
  project.provide('s3', process.env.WAKELINE_TEST_S3 ?? server?.endpoint);
  return server?.stop;
}
