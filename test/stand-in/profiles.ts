import { Refusal } from './faults';
import type { Body } from './recorded';
import type { Schema } from './replies/schema';

export const CHAT_MODEL = 'scripted-stand-in';

/** How one OpenAI-compatible service differs from the plain stand-in. */
export interface Profile {
  /** What follows the origin in the base URL that its documentation gives. */
  readonly address: string;
  /** Where the API lies. */
  readonly path: string;
  /** A hosted service wants a key, and this is its answer to a wrong one. */
  readonly wrongKey?: Refusal;
  readonly keyHeader?: string;
  /** Fields of its entry in the list of models. */
  readonly listed?: object;
  /** Routes of its own, by path. */
  readonly routes?: Readonly<Record<string, (window: number) => object>>;
  /** Throws a `Refusal` for what the service refuses. */
  check?(body: Body): void;
  /** Where a model's thinking goes. It counts against the output limit wherever that is. */
  readonly thinking?: 'hidden' | 'only-in-total' | 'tags' | 'closing-tag' | 'parts' | 'reasoning' | 'reasoning_content';
  /** It takes a schema and leaves the model to write as it likes. */
  readonly ignoresSchema?: boolean;
  readonly replyAsThinking?: boolean;
  /** A string with `maxLength` ends where it would need an escape. */
  readonly noEscapeInBoundedStrings?: boolean;
  /** What it reads of a prompt that is longer than the window. */
  readonly cutsPromptTo?: (window: number) => number;
  /** USD for a token, if it reports what a call cost. */
  readonly usdPerToken?: number;
}

/** A refusal whose body is exactly this. */
class OwnRefusal extends Refusal {
  constructor(
    status: number,
    private readonly own: object,
  ) {
    super(status, '', '');
  }

  override get body(): object {
    return this.own;
  }
}

const openAiError = (message: string, param: string | null = null, status = 400): Refusal =>
  new OwnRefusal(status, { error: { message, type: 'invalid_request_error', param, code: null } });
const googleError = (message: string): Refusal =>
  new OwnRefusal(400, [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }]);
const WRONG_KEY = openAiError('Incorrect API key provided.', null, 401);

function* shapesIn(schema: Schema): Generator<Schema> {
  yield schema;
  for (const inner of [
    ...Object.values(schema.properties ?? {}),
    ...(schema.anyOf ?? []),
    ...(schema.items ? [schema.items] : []),
  ]) {
    yield* shapesIn(inner);
  }
}

const schemaOf = (body: Body): Schema | undefined => body.response_format?.json_schema?.schema;

function checkAsOpenAi(body: Body): void {
  const bad = (why: string) => openAiError(`Invalid schema for response_format: ${why}`, 'response_format');
  const schema = schemaOf(body);
  if (schema && (schema.type !== 'object' || schema.anyOf)) throw bad('schema must be of type "object".');
  for (const shape of schema && body.response_format.json_schema.strict ? shapesIn(schema) : []) {
    if (shape.oneOf) throw bad("'oneOf' is not permitted.");
    if (shape.type !== 'object') continue;
    if (shape.additionalProperties !== false) throw bad("'additionalProperties' must be false.");
    if (Object.keys(shape.properties ?? {}).some((name) => !shape.required?.includes(name))) {
      throw bad("'required' must include every key in properties.");
    }
  }
}

function checkAsReasoningModel(body: Body): void {
  if ('max_tokens' in body) {
    const message =
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
    throw openAiError(message, 'max_tokens');
  }
  if ('temperature' in body) throw openAiError("Unsupported value: 'temperature'.", 'temperature');
  checkAsOpenAi(body);
}

const ollamaRoutes = (card: object, loaded: boolean): Profile['routes'] => ({
  '/api/ps': (window) => ({ models: loaded ? [{ name: CHAT_MODEL, context_length: window }] : [] }),
  '/api/tags': () => ({ models: [{ name: CHAT_MODEL, ...card }] }),
  '/api/show': () => ({ capabilities: ['completion'], ...card }),
});

export const PLAIN: Profile = { address: '', path: '/v1' };

export const PROFILES = {
  /** A reasoning model, with the rules of strict schemas. The refusal of `max_tokens` is as bug reports quote it. */
  openai: { address: '/v1', path: '/v1', wrongKey: WRONG_KEY, thinking: 'hidden', check: checkAsReasoningModel },

  /** An older model, whose output is capped and which has JSON mode only. */
  'openai-older': {
    address: '/v1',
    path: '/v1',
    wrongKey: WRONG_KEY,
    check(body) {
      if (body.max_tokens > 4096) {
        throw openAiError(
          `max_tokens is too large: ${body.max_tokens}. This model supports at most 4096 completion tokens.`,
          'max_tokens',
        );
      }
      if (schemaOf(body)) {
        throw openAiError(
          "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model.",
          'response_format',
        );
      }
    },
  },

  /** A reasoning model at a deployment's target URI, which takes the key in a header of its own. */
  azure: {
    address: `/openai/deployments/${CHAT_MODEL}/chat/completions?api-version=2025-01-01-preview`,
    path: `/openai/deployments/${CHAT_MODEL}`,
    wrongKey: new OwnRefusal(401, {
      error: { code: '401', message: 'Access denied due to invalid subscription key.' },
    }),
    keyHeader: 'api-key',
    thinking: 'hidden',
    check: checkAsReasoningModel,
  },

  /** From bug reports: errors come in a list, a wrong key is a 400, and a refusal may give no reason. The size of schema that draws one is made up. */
  gemini: {
    address: '/v1beta/openai/',
    path: '/v1beta/openai',
    wrongKey: googleError('API key not valid. Please pass a valid API key.'),
    thinking: 'only-in-total',
    check(body) {
      if ([...shapesIn(schemaOf(body) ?? {})].length > 60) throw googleError('Request contains an invalid argument.');
    },
  },

  /** It lists windows, sends thinking in `reasoning` and reports each call's cost. */
  openrouter: {
    address: '/api/v1',
    path: '/api/v1',
    wrongKey: new OwnRefusal(401, { error: { code: 401, message: 'No auth credentials found' } }),
    listed: { context_length: 200_000, top_provider: { max_completion_tokens: 32_000 } },
    thinking: 'reasoning',
    usdPerToken: 1e-6,
    check: checkAsOpenAi,
  },

  /** From bug reports: a field that it does not know is a 422, and Magistral's content comes in parts. */
  mistral: {
    address: '/v1',
    path: '/v1',
    wrongKey: new OwnRefusal(401, { detail: 'Unauthorized' }),
    listed: { max_context_length: 131_072 },
    thinking: 'parts',
    check(body) {
      const extra = ['max_completion_tokens', 'stream_options'].filter((name) => name in body);
      const detail = extra.map((name) => ({
        type: 'extra_forbidden',
        loc: ['body', name],
        msg: 'Extra inputs are not permitted',
      }));
      if (extra.length > 0) {
        throw new OwnRefusal(422, { object: 'error', message: { detail }, type: 'invalid_request_error' });
      }
    },
  },

  /** From bug reports that quote its refusals. */
  deepseek: {
    address: '',
    path: '/v1',
    wrongKey: WRONG_KEY,
    thinking: 'reasoning_content',
    check(body) {
      if (schemaOf(body)) throw openAiError('This response_format type is unavailable now');
      if (body.max_tokens > 8192) {
        throw openAiError('Invalid max_tokens value, the valid range of max_tokens is [1, 8192]');
      }
      if (body.response_format && !/json/i.test(JSON.stringify(body.messages))) {
        throw openAiError("Prompt must contain the word 'json' in some form.");
      }
    },
  },

  /** From 0.30.11: `llm/llama_server.go` and `openai/openai.go`. */
  ollama: { address: '', path: '/v1', routes: ollamaRoutes({}, true), cutsPromptTo: (window) => window / 2 + 2 },

  /** From `server/routes.go`, and the manual's page on structured outputs. */
  'ollama-cloud': {
    address: '',
    path: '/v1',
    routes: ollamaRoutes({ remote_host: 'https://ollama.com:443' }, false),
    thinking: 'tags',
    ignoresSchema: true,
  },

  /** A reasoning model. From the REST API's documentation, and bugs 1698 and 1773. */
  'lm-studio': {
    address: '/v1',
    path: '/v1',
    routes: {
      '/api/v1/models': (window) => ({
        models: [{ key: CHAT_MODEL, loaded_instances: [{ id: CHAT_MODEL, config: { context_length: window } }] }],
      }),
    },
    replyAsThinking: true,
    check(body) {
      if (body.response_format?.type === 'json_object') {
        throw new OwnRefusal(400, { error: "'response_format.type' must be 'json_schema' or 'text'" });
      }
    },
  },

  /** With xgrammar and its bug 800. */
  vllm: {
    address: '/v1',
    path: '/v1',
    listed: { owned_by: 'vllm', max_model_len: 131_072 },
    noEscapeInBoundedStrings: true,
  },

  /** No one service: a server that takes the least, and whose model's template opens the thinking tag itself. */
  minimal: {
    address: '/api/paas/v4',
    path: '/api/paas/v4',
    thinking: 'closing-tag',
    check(body) {
      if (body.response_format) throw openAiError('Unknown field.');
      if (body.stream) throw openAiError('Streaming is not supported.', 'stream');
      if (body.messages[0].role === 'system') throw openAiError('System role not supported');
    },
  },
} as const satisfies Record<string, Profile>;

export type ProfileName = keyof typeof PROFILES;
