<!DOCTYPE a PUBLIC "-//x//y" "missing.dtd">
<a/>
