import { CLIENT_INFO_META_KEY, McpServer, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type {
  CallToolResult,
  Implementation,
  JSONRPCMessage,
  ServerContext,
  StandardSchemaWithJSON,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import manifest from '../../package.json' with { type: 'json' };
import type { Connection } from '../gateway/connection.ts';
import type { ClientTimeout } from './client-timeout.ts';
import { tools, type Tool } from '../../src-shared/protocol/tools.ts';
import { boundedLines, type Envelope } from '../gateway/lines.ts';
import { invalid, TOO_LARGE, type Answer } from '../gateway/wire.ts';

/** Some clients wait as long as they hear of progress, and a call may wait minutes for the person. */
const PROGRESS_MS = 2_000;

/** Serves the two tools over stdio until the client leaves. Its task ends with its connection to the app. */
export async function serveMcp(
  connect: (clientName: string) => Promise<Connection>,
  timeout: ClientTimeout,
): Promise<void> {
  let connection: Promise<Connection> | undefined;
  const connected = (name: string): Promise<Connection> => {
    const again = (): Promise<Connection> => connect(name);
    return (connection = connection?.then((open) => (open.closed ? again() : open), again) ?? again());
  };

  // The SDK closes its transport for good on an oversized message, so none may reach it.
  const lines = boundedLines((envelope) => void transport.send(refusal(envelope)).catch(() => {}));
  const transport = new StdioServerTransport(process.stdin.pipe(lines));

  const createServer = (): McpServer => {
    const mcp = new McpServer({ name: 'chaperone', version: manifest.version });
    for (const { name, inputSchema, ...config } of tools()) {
      mcp.registerTool(name, { ...config, inputSchema: unchecked(inputSchema) }, async (input, context) => {
        // Newer clients name themselves in each request, and older ones when they connect.
        const envelope: Record<string, Implementation | undefined> | undefined = context.mcpReq.envelope;
        const client = envelope?.[CLIENT_INFO_META_KEY] ?? mcp.server.getClientVersion();
        const progress = reportProgress(context);
        const [{ signal }, began] = [context.mcpReq, performance.now()];
        const clientName = client?.name || 'MCP client';
        timeout.noteName(clientName);
        signal.addEventListener('abort', () => timeout.noteCancel(performance.now() - began));
        try {
          const app = await connected(clientName);
          return toolResult(await app.request(name, input, signal, timeout.patienceMs(performance.now() - began)));
        } catch (error) {
          const next = `${(error as Error).message} Tell the user.`;
          return toolResult({ result: { status: 'blocked', block: { reason: 'no-permission', next } } });
        } finally {
          clearInterval(progress);
        }
      });
    }
    return mcp;
  };
  serveStdio(createServer, { transport });
  await new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
}

/** The answer to an oversized message. Newer clients require `resultType`, and older ones ignore it. */
function refusal({ id: given, method }: Envelope): JSONRPCMessage {
  const id = typeof given === 'string' || typeof given === 'number' ? given : undefined;
  if (id !== undefined && method === 'tools/call') {
    return { jsonrpc: '2.0', id, result: { ...toolResult(invalid(TOO_LARGE)), resultType: 'complete' } };
  }
  return { jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InvalidRequest, message: TOO_LARGE } };
}

/** The app checks the arguments, so that every way in gets the same `invalid`. */
function unchecked(schema: Tool['inputSchema']): StandardSchemaWithJSON {
  const json = (): Record<string, unknown> => schema;
  const jsonSchema = { input: json, output: json };
  return { '~standard': { version: 1, vendor: 'chaperone', validate: (value) => ({ value }), jsonSchema } };
}

function reportProgress({ mcpReq }: ServerContext): NodeJS.Timeout | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress, message: 'Working, or waiting for the user' };
    if (!mcpReq.signal.aborted)
      mcpReq.notify({ method: 'notifications/progress', params }).catch(() => clearInterval(timer));
  }, PROGRESS_MS);
  return timer;
}

/** No `structuredContent`: with it, some clients drop the text or the picture. */
function toolResult({ result, picture }: Answer): CallToolResult {
  const image = picture ? [{ type: 'image' as const, ...picture }] : [];
  return {
    content: [{ type: 'text', text: JSON.stringify(result) }, ...image],
    isError: result.block?.reason === 'invalid',
  };
}
