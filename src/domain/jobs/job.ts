import * as z from 'zod';
import type { Ask } from '../deliberation/brief';
import { Agenda, DocumentRequest } from './agenda';
import { Review, ReviewRequest } from './review';

// A job is journalled, capped and resumed like a deliberation, but has no brief, verdict or decision.

export const JobRequest = z.discriminatedUnion('job', [DocumentRequest, ReviewRequest]);
export type JobRequest = z.infer<typeof JobRequest>;

export const JobResult = z.discriminatedUnion('kind', [Agenda, Review]);
export type JobResult = z.infer<typeof JobResult>;

export const isJob = (request: Ask | JobRequest): request is JobRequest => 'job' in request;
