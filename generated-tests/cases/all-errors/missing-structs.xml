<link xmlns="urn:t"><link><link><link><link><link><link><link><link><head><n>1</n></head></link></link></link></link></link></link></link></link></link>
