-- On the server: holds the player over the spawn, looking level, under clouds that stand still.
minetest.register_on_joinplayer(function(player)
    local lift = tonumber(minetest.settings:get("hover_blocks"))
    player:set_pos(player:get_pos() + vector.new(0, lift, 0))
    player:set_look_vertical(0)
    player:set_look_horizontal(0)
    player:set_clouds({ speed = { x = 0, z = 0 } })
end)
