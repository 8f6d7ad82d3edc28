-- On the client: logs each frame, and once, how far ahead it knows of any land.
local began, has_looked = nil, false

local function farthest_land(eye)
    for distance = 320, 0, -8 do
        for degrees = -48, 48, 4 do
            local x = eye.x + distance * math.sin(math.rad(degrees))
            local z = eye.z + distance * math.cos(math.rad(degrees))
            for y = -8, 120, 8 do
                local node = minetest.get_node_or_nil(vector.round({ x = x, y = y, z = z }))
                if node and node.name ~= "air" and node.name ~= "ignore" then
                    return distance
                end
            end
        end
    end
    return 0
end

minetest.register_globalstep(function()
    local now = minetest.get_us_time()
    if minetest.localplayer and minetest.camera then
        began = began or now
        minetest.log("action", ("frame_at %.0f"):format(now))
        if not has_looked and now - began > 15e6 then
            has_looked = true
            minetest.log("action", "land_at " .. farthest_land(minetest.localplayer:get_pos()))
        end
    end
end)
