<?xml version="2.0"?><a/>
