<lamp xmlns:y="urn:y" note="hall" y:k="1"><level>3</level><hue>1</hue><hue>2</hue><hue>3</hue><level>4</level></lamp>
