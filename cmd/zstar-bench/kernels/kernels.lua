-- The jobs of kernels.go, as a Lua programmer would write them, for Lua 5.4 and LuaJIT.
-- "lua kernels.lua NAME" prints the checksum of the first call, and the processor time of a later one.
local satellites, stars, side = 10000, 100, 64
local sin, cos, sqrt, floor, byte = math.sin, math.cos, math.sqrt, math.floor, string.byte
local xor = bit and bit.bxor or load("return function(a, b) return a ~ b end")()
local phase, reach, xs, ys, zs, cluster, shapes, pieces = {}, {}, {}, {}, {}, {}, {}, {}
local jobs = {}

local Circle, Box = {}, {}
Circle.__index, Box.__index = Circle, Box
function Circle:area() return 3 * self.radius * self.radius end
function Box:area() return self.width * self.height end

for i = 0, satellites - 1 do
  phase[i + 1], reach[i + 1], xs[i + 1], ys[i + 1], zs[i + 1] = i / 100, 1.0 + i % 50, 0.0, 0.0, 0.0
  pieces[i + 1] = string.char(i % 251, i * 7 % 256, floor(i * 7 / 256) % 256)
  if i % 3 == 0 then
    shapes[i + 1] = setmetatable({radius = i % 10 + 0.0}, Circle)
  else
    shapes[i + 1] = setmetatable({width = i % 7 + 0.0, height = 2.0}, Box)
  end
end
local records = table.concat(pieces)
for i = 0, stars - 1 do
  cluster[i + 1] = {at = {x = i % 5 + 0.0, y = i % 9 + 0.0, z = i % 14 + 0.0}, velocity = {x = 0.0, y = 0.0, z = 0.0}}
end

local function nextSeed(seed) return seed * 48271 % 2147483647 end
local function place(i, x, y, z) xs[i], ys[i], zs[i] = x, y, z end

function jobs.Orbit()
  local step = 1 / 60
  for i = 1, satellites do
    local r = reach[i]
    local turned = phase[i] + step / r
    phase[i] = turned
    place(i, r * cos(turned), 0, r * sin(turned))
  end
  return xs[satellites]
end

function jobs.Nbody()
  for i = 1, stars do
    local at, velocity = cluster[i].at, cluster[i].velocity
    local fx, fy, fz = 0.0, 0.0, 0.0
    for j = 1, stars do
      local other = cluster[j].at
      local dx, dy, dz = other.x - at.x, other.y - at.y, other.z - at.z
      local squared = dx * dx + dy * dy + dz * dz + 0.5
      local pull = 1 / (squared * sqrt(squared))
      fx, fy, fz = fx + dx * pull, fy + dy * pull, fz + dz * pull
    end
    velocity.x, velocity.y, velocity.z = velocity.x + fx * 0.001, velocity.y + fy * 0.001, velocity.z + fz * 0.001
  end
  for i = 1, stars do
    local at, velocity = cluster[i].at, cluster[i].velocity
    at.x, at.y, at.z = at.x + velocity.x * 0.001, at.y + velocity.y * 0.001, at.z + velocity.z * 0.001
  end
  return cluster[1].at.x * 1000
end

-- A table for each vector would be far slower, so Lua keeps its arithmetic in place.
jobs.Methods, jobs.Vec3 = jobs.Nbody, jobs.Nbody

function jobs.Words()
  local counts, seed = {}, 1
  for _ = 1, 10000 do
    seed = nextSeed(seed)
    local word = "k" .. seed % 2000
    counts[word] = (counts[word] or 0) + 1
  end
  local ranked = {}
  for word, count in pairs(counts) do ranked[#ranked + 1] = {word = word, count = count} end
  table.sort(ranked, function(a, b)
    if a.count ~= b.count then return a.count > b.count end
    return a.word < b.word
  end)
  local lines = {}
  for i, t in ipairs(ranked) do lines[i] = t.word:upper() .. ":" .. t.count end
  local report = table.concat(lines, " ")
  return #report + byte(report, 2)
end

local function grow(depth)
  if depth == 0 then return {} end
  return {grow(depth - 1), grow(depth - 1)}
end

local function size(tree)
  if not tree[1] then return 1 end
  return 1 + size(tree[1]) + size(tree[2])
end

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

function jobs.Recursion() return fibonacci(20) + size(grow(10)) end

function jobs.Life()
  local cells, after, alive = {}, {}, 0
  for y = 1, side do
    cells[y], after[y] = {}, {}
    for x = 1, side do
      local i = (y - 1) * side + x - 1
      cells[y][x], after[y][x] = nextSeed(i * i + 1) % 2, 0
    end
  end
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      local around = 0
      for dy = -1, 1 do
        for dx = -1, 1 do
          if dx ~= 0 or dy ~= 0 then around = around + cells[(y + dy) % side + 1][(x + dx) % side + 1] end
        end
      end
      if around == 3 or around == 2 and cells[y + 1][x + 1] == 1 then
        after[y + 1][x + 1], alive = 1, alive + 1
      end
    end
  end
  return alive + after[2][2]
end

function jobs.Interfaces()
  local total = 0.0
  for i = 1, #shapes do
    local s = shapes[i]
    total = total + s:area()
    if getmetatable(s) == Box then total = total + s.height end
  end
  return total
end

local function each(list, first, last, visit)
  for i = first, last do visit(list[i]) end
end

function jobs.Closures()
  local total = 0.0
  for i = 0, satellites - 1, 10 do
    local weight = i % 4 + 0.0
    each(reach, i + 1, i + 10, function(r) total = total + r * weight end)
  end
  return total
end

local function push(heap, item)
  local i = #heap + 1
  while i > 1 do
    local parent = floor(i / 2)
    if heap[parent].cost <= item.cost then break end
    heap[i], i = heap[parent], parent
  end
  heap[i] = item
end

local function pop(heap)
  local top, n, i = heap[1], #heap - 1, 1
  local item = heap[n + 1]
  heap[n + 1] = nil
  while 2 * i <= n do
    local child = 2 * i
    if child < n and heap[child + 1].cost < heap[child].cost then child = child + 1 end
    if item.cost <= heap[child].cost then break end
    heap[i], i = heap[child], child
  end
  if n > 0 then heap[i] = item end
  return top
end

function jobs.Paths()
  local best, open, steps = {[0] = 0}, {{cell = 0, cost = 0}}, {1, -1, side, -side}
  while #open > 0 do
    local at = pop(open)
    for i = 1, 4 do
      local cell = at.cell + steps[i]
      if cell >= 0 and cell < side * side then
        local cost, known = at.cost + 1 + cell * cell % 7, best[cell]
        if not known or cost < known then
          best[cell] = cost
          push(open, {cell = cell, cost = cost})
        end
      end
    end
  end
  return best[side * side - 1]
end

function jobs.Unpack()
  local total = 0
  for at = 1, #records, 3 do
    local kind, low, high = byte(records, at, at + 2)
    local value = low + high * 256
    if high >= 128 then value = value - 65536 end
    kind = kind % 4
    if kind == 0 then total = total + value
    elseif kind == 1 then total = total - value
    elseif kind == 2 then total = xor(total, value)
    else total = total + 1 end
  end
  return total
end

function jobs.Sort()
  local list, seed = {}, 1
  for i = 1, 2000 do
    seed = nextSeed(seed)
    list[i] = {cell = i - 1, cost = seed}
  end
  table.sort(list, function(a, b) return a.cost < b.cost end)
  return list[1001].cell
end

local job = jobs[arg[1]]
local sum, calls, start = job(), 0, os.clock()
repeat
  job()
  calls = calls + 1
until os.clock() - start > 0.2
print(string.format("%.0f ns, checksum %.9f", (os.clock() - start) / calls * 1e9, sum))
