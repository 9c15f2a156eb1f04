-- Edits the open scene through Neovim's own client, and prints what came of it as JSON.
local seen = {}

local function wait(what, condition)
  assert(vim.wait(90000, condition, 20), "waited in vain for " .. what)
end

local function row(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function encoding() -- UTF-16 in Debian's Neovim, and UTF-8 in the newest
  return (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1].offset_encoding
end

local function ask(method, number, word, more)
  vim.api.nvim_win_set_cursor(0, { number, row(number):find(word, 1, true) - 1 })
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, encoding()), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 90000)))
  return answer.result
end

local function session()
  wait("a diagnostic", function() return #vim.diagnostic.get(0, { lnum = 1 }) > 0 end)
  local found = vim.diagnostic.get(0, { lnum = 1 })[1]
  seen.underlined = row(found.lnum + 1):sub(found.col + 1, found.end_col)

  local at = { line = found.lnum, character = 0 }
  local fixes = ask("codeAction", 2, "Ann", { range = { start = at, ["end"] = at }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, encoding())
  wait("it to go", function() return #vim.diagnostic.get(0, { lnum = 1 }) == 0 end)
  seen.hover = ask("hover", 2, "next").contents.value

  vim.lsp.util.apply_text_edits({ ask("completion", 3, ";").items[1].textEdit }, vim.api.nvim_get_current_buf(), encoding())
  vim.lsp.util.apply_workspace_edit(ask("rename", 2, "好感", { newName = "love" }), encoding())
  vim.cmd("silent wall")
end

local is_done, problem = pcall(session)
io.stdout:write(vim.json.encode(is_done and seen or { problem = problem }))
vim.cmd("qall!")
