<sizes><unit>pt</unit><size>large</size><points>12</points></sizes>
