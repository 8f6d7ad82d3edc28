-- Generates 5 x 3 x 5 whole map chunks around the surface. Writes the microseconds that it took,
-- and the number of blocks that were really generated, to the file "timing".
local blocks = 0

minetest.register_on_generated(function(low, high)
    local size = high - low + vector.new(1, 1, 1)
    blocks = blocks + size.x * size.y * size.z
end)

minetest.after(0.5, function()
    local started = minetest.get_us_time()
    local function on_block(_, _, left)
        if left == 0 then
            local timing = ("%.0f %.0f"):format(minetest.get_us_time() - started, blocks)
            minetest.safe_file_write(minetest.get_worldpath() .. "/timing", timing)
            minetest.request_shutdown()
        end
    end
    minetest.emerge_area(vector.new(-192, -112, -192), vector.new(207, 127, 207), on_block)
end)
