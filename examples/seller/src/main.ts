// Serves the seller on loopback: MCP at /mcp, and A2A 0.3 at /a2a.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createA2AAdapter } from '@adcp/sdk/server';
import type { AuthInfo } from '@modelcontextprotocol/sdk/server/auth/types.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import express, { type Request } from 'express';
import { createSeller } from './agent.js';

const tokens = new Set((process.env['SELLER_TOKENS'] ?? 'demo-token-0123456789').split(','));
const newAgent = createSeller();

/** Each token is a buyer of its own. */
function authenticate(request: Request): AuthInfo | null {
  const token = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (!token || !tokens.has(token)) return null;
  return { token, clientId: `buyer-${[...tokens].indexOf(token) + 1}`, scopes: [] };
}

const app = express();
app.use(['/mcp', '/a2a'], express.json({ limit: '2mb' }), (request, response, next) => {
  if (authenticate(request)) next();
  else response.status(401).set('WWW-Authenticate', 'Bearer').json({ error: 'invalid_token' });
});
app.post('/mcp', async (request, response) => {
  const agent = newAgent();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on('close', () => void agent.close());
  await agent.connect(transport);
  const authenticated = Object.assign(request, { auth: authenticate(request) ?? undefined });
  await transport.handleRequest(authenticated, response, request.body);
});
app.all('/mcp', (_request, response) => void response.sendStatus(405));

const server = app.listen(Number(process.env['PORT'] ?? 4200), '127.0.0.1');
// Node's default of 5 s races with clients that reuse an idle connection.
server.keepAliveTimeout = 120_000;
await once(server, 'listening');
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

createA2AAdapter({
  server: newAgent(),
  authenticate: async request => authenticate(request),
  agentCard: { name: 'Example seller', description: 'Sells from a rate card.', url: `${origin}/a2a`, version: '1.0.0' },
}).mount(app);

console.log(`listening on ${origin}`);
