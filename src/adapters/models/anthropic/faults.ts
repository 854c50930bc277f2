import { APIConnectionError, APIError } from '@anthropic-ai/sdk/core/error';
import { advice, ANOTHER_MODEL, Fault } from '../../../domain/fault';
import { GIVE_WORKSPACE, type Endpoint } from '../endpoint';
import { cutShort, overWindow, rejected, saying } from '../faults';
import { unreachable } from '../network-faults';

/** An error in mid-stream has a type and no status. */
const STATUS_OF_TYPE: Readonly<Record<string, number>> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
  timeout_error: 504,
  overloaded_error: 529,
};

/** What an error that came out of the SDK means for the user. */
export function claudeFault(error: unknown, endpoint: Endpoint, model: string): Fault {
  const { host } = endpoint;
  const own = [error, error instanceof Error && error.cause].find((cause) => cause instanceof Fault);
  if (own) return own;
  // This is an APIError too.
  if (error instanceof APIConnectionError) return unreachable(endpoint.address, error);
  // Anything else was thrown while reading a body that is not what the API sends.
  if (!(error instanceof APIError)) return cutShort(host);

  const { type, errorCode, apiMessage, headers } = error as APIError;
  const status = (error as APIError).status ?? STATUS_OF_TYPE[type ?? ''] ?? 500;
  const said = endpoint.quote(typeof apiMessage === 'string' ? apiMessage : '');
  const words = saying(said);
  const invalid = (pattern: RegExp): boolean => status === 400 && pattern.test(said);

  if (errorCode?.endsWith('spend_limit_reached') || invalid(/(usage|spend\w*) limit/i)) {
    const remedy = 'Have the limit raised in the Claude Console, then try again.';
    return new Fault('billing', `The account has reached its spending limit.${words}`, remedy);
  }
  if (invalid(/anthropic-workspace-id/) || (status === 404 && endpoint.workspaceId && /workspace/i.test(said))) {
    const problem = endpoint.workspaceId ? 'did not accept the workspace ID' : 'needs a workspace ID with this key';
    return new Fault('workspace', `${host} ${problem}.${words}`, GIVE_WORKSPACE);
  }
  if (invalid(/credit balance/i)) return rejected({ endpoint, model, status: 402, said });
  if (invalid(/prompt is too long|context (window|limit)/i)) {
    return overWindow(`The prompt does not fit the window of ${model}.${words}`);
  }
  if (invalid(/retention/i)) {
    const remedy = advice`Turn on 30-day retention for the organisation, or ${ANOTHER_MODEL}: claude-opus-5-5 has no such rule.`;
    return new Fault('model', `The organisation's data retention setting rules out ${model}.${words}`, remedy);
  }
  if (invalid(/web.search/i)) {
    const remedy = 'Ask an administrator to allow it, or continue without web search.';
    return new Fault('request', `Web search is turned off for this organisation.${words}`, remedy);
  }
  return rejected({ endpoint, model, status, said, headers });
}
