-- On the client: logs each frame.
minetest.register_globalstep(function()
    if minetest.localplayer and minetest.camera then
        minetest.log("action", ("frame_at %.0f"):format(minetest.get_us_time()))
    end
end)
