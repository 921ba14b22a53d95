<?xml version='1.0' standalone='yes'?><!DOCTYPE a [%p;]><a/>
