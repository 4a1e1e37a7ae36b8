import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { builtPath } from '../api/paths';
import type { ReplySchemas } from './openapi';

export function addOpenApiRoute(app: FastifyInstance): void {
  app.get('/openapi.json', async () => {
    const { describeDoor } = await import('./openapi');
    const replies = await readFile(builtPath('main/reply-schemas.json'), 'utf8');
    return describeDoor(JSON.parse(replies) as ReplySchemas);
  });
}
