import { join } from 'node:path';
import { installApart } from './apart.js';

/** Installs the real Claude Code and Codex, and returns the paths of the two executables. */
export function installModelClis() {
  const folder = installApart('model-clis', { '@anthropic-ai/claude-code': '2.1.358', '@openai/codex': '0.177.4' });
  return {
    claude: join(folder, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
    codex: join(folder, 'node_modules/@openai/codex/bin/codex.js'),
  };
}

/** Installs the real Gemini CLI, and returns the path of its script. Only a test that CI leaves out runs it. */
export function installGeminiCli() {
  return join(
    installApart('gemini-cli', { '@google/gemini-cli': '0.72.0' }),
    'node_modules/@google/gemini-cli/bundle/gemini.js',
  );
}
