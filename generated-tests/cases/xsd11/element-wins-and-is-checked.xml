<lamp><hue>warm</hue></lamp>
