-- The jobs of package kernels, as a Lua programmer would write them, for Lua 5.4 and LuaJIT.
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

function jobs.Sieve()
  local composite, count = {}, 0
  for n = 1, 19999 do composite[n] = false end
  for n = 2, 19999 do
    if not composite[n] then
      count = count + 1
      for multiple = n * n, 19999, n do composite[multiple] = true end
    end
  end
  return count
end

local function roll(dice, sides)
  dice.seed = nextSeed(dice.seed)
  return dice.seed % sides
end

local function between(dice, low, high) return low + (high - low) * roll(dice, 1000) / 1000 end

local function stepParticle(p, dt)
  p.vy = p.vy - 9.8 * dt
  p.x, p.y, p.z = p.x + p.vx * dt, p.y + p.vy * dt, p.z + p.vz * dt
  if p.y < 0 then p.y, p.vy = -p.y, -p.vy * 0.5 end
  p.life = p.life - dt
end

function jobs.Particles()
  local dice, live = {seed = 1}, {}
  for _ = 1, 30 do
    for _ = 1, 30 do
      local vx, vy, vz = between(dice, -1, 1), between(dice, 0, 2), between(dice, -1, 1)
      live[#live + 1] = {x = 0.0, y = 0.0, z = 0.0, vx = vx, vy = vy, vz = vz, life = between(dice, 0.2, 1)}
    end
    local kept, count = 0, #live
    for i = 1, count do
      local p = live[i]
      stepParticle(p, 1 / 32)
      if p.life > 0 then
        kept = kept + 1
        live[kept] = p
      end
    end
    for i = count, kept + 1, -1 do live[i] = nil end
  end
  return #live + live[1].y
end

local min, max = math.min, math.max
local function clamp(x, low, high) return max(low, min(high, x)) end

local function approach(c, other, step)
  local dx, dz = other.x - c.x, other.z - c.z
  local distance = sqrt(dx * dx + dz * dz) + 0.01
  c.x, c.z = clamp(c.x + dx / distance * step, -20.0, 20.0), clamp(c.z + dz / distance * step, -20.0, 20.0)
  return distance
end

local function think(herd, c, dt)
  c.timer = c.timer - dt
  local mood = c.mood
  if mood == "resting" then
    if c.timer <= 0 then c.mood, c.timer = "wandering", between(herd.dice, 0, 1) end
  elseif mood == "wandering" then
    c.x = c.x + between(herd.dice, -1, 1)
    if c.timer <= 0 then c.mood, c.prey = "chasing", roll(herd.dice, #herd.all) + 1 end
  elseif mood == "chasing" then
    local prey = herd.byID[c.prey]
    if not prey then
      c.mood, c.timer = "resting", 0.5
    elseif approach(c, prey, 8 * dt) < 1 then
      prey.health, prey.mood, prey.prey, prey.timer = prey.health - 40, "fleeing", c.id, 0.5
      if prey.health <= 0 then prey.mood, herd.byID[prey.id] = "dead", nil end
    end
  elseif mood == "fleeing" then
    approach(c, herd.all[c.prey], -4 * dt)
    if c.timer <= 0 then c.mood = "resting" end
  end
end

function jobs.Creatures()
  local herd, total = {all = {}, byID = {}, dice = {seed = 7}}, 0
  for id = 1, 250 do
    local x, z = between(herd.dice, -20, 20), between(herd.dice, -20, 20)
    local c = {id = id, prey = 1, health = 100, mood = "resting", x = x, z = z, timer = 0.0}
    herd.all[id], herd.byID[id] = c, c
  end
  for _ = 1, 40 do
    for i = 1, #herd.all do think(herd, herd.all[i], 0.125) end
  end
  for _, c in pairs(herd.byID) do total = total + c.health end
  return total
end

function jobs.Collisions()
  local dice, balls, grid, touching = {seed = 3}, {}, {}, 0
  for i = 1, 1000 do
    local x, z = between(dice, -15, 15), between(dice, -15, 15)
    local key = floor(x) * 1000 + floor(z)
    local cell = grid[key] or {}
    balls[i], grid[key], cell[#cell + 1] = {x = x, y = 0.0, z = z}, cell, i
  end
  for i, ball in ipairs(balls) do
    local x, z = floor(ball.x), floor(ball.z)
    for dx = -1, 1 do
      for dz = -1, 1 do
        local cell = grid[(x + dx) * 1000 + z + dz]
        for k = 1, cell and #cell or 0 do
          local j = cell[k]
          local other = balls[j]
          local ax, ay, az = other.x - ball.x, other.y - ball.y, other.z - ball.z
          if j > i and ax * ax + ay * ay + az * az < 0.99 then touching = touching + 1 end
        end
      end
    end
  end
  return touching
end

local lattice, latticeDice = {}, {seed = 5}
for i = 1, 256 do lattice[i] = between(latticeDice, 0, 1) end

local function lerp(a, b, t) return a + (b - a) * t end
local function corner(x, z) return lattice[(x * 57 + z * 131) % 256 + 1] end

local function noise(x, z)
  local i, j = floor(x), floor(z)
  local u, v = x - i, z - j
  u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
  return lerp(lerp(corner(i, j), corner(i + 1, j), u), lerp(corner(i, j + 1), corner(i + 1, j + 1), u), v)
end

function jobs.Terrain()
  local total = 0.0
  for row = 0, 31 do
    for column = 0, 31 do
      local scale = 0.1
      for _ = 1, 4 do
        total, scale = total + noise(column * scale, row * scale) / scale, scale * 2
      end
    end
  end
  return total
end

local function multiply(a, b)
  local product = {}
  for row = 0, 3 do
    for column = 1, 4 do
      local sum = 0.0
      for k = 0, 3 do sum = sum + a[row * 4 + k + 1] * b[k * 4 + column] end
      product[row * 4 + column] = sum
    end
  end
  return product
end

function jobs.Matrices()
  local world = {1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0}
  for joint = 0, 299 do
    local s, c = sin(joint / 100), cos(joint / 100)
    world = multiply(world, {c, -s, 0.0, 1.0, s, c, 0.0, 0.0, 0.0, 0.0, 1.0, 0.5, 0.0, 0.0, 0.0, 1.0})
  end
  return world[4] + world[12]
end

function jobs.Events()
  local total = 0
  for tick = 0, 99 do
    local pending = {}
    for id = 0, 29 do
      local which = (tick + id) % 3
      if which == 0 then pending[#pending + 1] = {kind = "moved", id = id, steps = tick}
      elseif which == 1 then pending[#pending + 1] = {kind = "scored", id = id, points = 5}
      else pending[#pending + 1] = {kind = "spoke", text = "hello"} end
    end
    for _, e in ipairs(pending) do
      if e.kind == "moved" then total = total + e.id + e.steps
      elseif e.kind == "scored" then total = total + e.points
      else total = total + #e.text end
    end
  end
  return total
end

function jobs.Text()
  local page, total = {}, 0
  for i = 0, 499 do page[i + 1] = string.format("player%d %d %.1f\n", i, i * 7 % 100, i / 2) end
  for line in table.concat(page):gmatch("[^\n]+") do
    local name, score = line:match("(%S+) (%S+) %S+")
    if name:sub(1, 6) == "player" then total = total + tonumber(score) end
    for i = 1, #line do total = (total * 31 + byte(line, i)) % 1000003 end
  end
  return total
end

local job = jobs[arg[1]]
local sum, calls, start = job(), 0, os.clock()
repeat
  job()
  calls = calls + 1
until os.clock() - start > 0.2
print(string.format("%.0f ns, checksum %.9f", (os.clock() - start) / calls * 1e9, sum))
