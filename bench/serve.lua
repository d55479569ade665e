-- Makes wrk post each case of an evaluation set, in turn, to chorus serve:
--
--   wrk -t1 -c16 -d10s --latency -s bench/serve.lua http://127.0.0.1:8080 -- $DATA/eval/fewsum-yelp.train.jsonl

---@type string[]
local requests = {}
local sent = 0

---@param args string[]
function init(args)
  for line in io.lines(args[1]) do
    local texts = line:match('"documents": %[(".-")%], "')
    local body = '{"documents": [{"text": ' .. texts:gsub('", "', '"}, {"text": "') .. "}]}"
    requests[#requests + 1] = wrk.format("POST", "/v1/summarize", { ["Content-Type"] = "application/json" }, body)
  end
end

---@return string
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
