import type { FastifyInstance } from 'fastify';
import type { Service } from '../api/service';

export function addEventRoutes(_app: FastifyInstance, _service: Service): void {}
